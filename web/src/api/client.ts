import { capitalizeSentence, t } from "../i18n/index.ts";
import type { ErrorResponse, Routes } from "./types.ts";

export type RequestOf<Route extends keyof Routes> = Routes[Route]["request"];
type ResponseOf<Route extends keyof Routes> = Routes[Route]["response"];

type Options<Route extends keyof Routes> = RequestOf<Route> & { signal?: AbortSignal };
type OptionsArgs<Route extends keyof Routes> =
  object extends RequestOf<Route> ? [options?: Options<Route>] : [options: Options<Route>];

interface UntypedOptions {
  path?: Record<string, string | number>;
  query?: Record<string, unknown>;
  body?: unknown;
  signal?: AbortSignal;
}

const JSON_TYPE = "application/json";
const BYTES_TYPE = "application/octet-stream";

/** A failed request. `message` is the server's sentence; `status` 0 means it was unreachable. */
export class ApiError extends Error {
  readonly status: number;
  readonly code?: string;
  readonly span: ErrorResponse["span"];
  readonly stickers: ErrorResponse["stickers"];
  readonly needs: ErrorResponse["needs"];

  constructor(status: number, details: Partial<ErrorResponse>) {
    const { error = "", params, code, span, stickers, needs } = details;
    super(capitalizeSentence(error, params));
    this.status = status;
    this.code = code;
    this.span = span;
    this.stickers = stickers;
    this.needs = needs;
  }

  /** Whether the request itself is invalid, so that a retry cannot succeed. */
  get isPermanent() {
    return this.status >= 400 && this.status < 500 && ![403, 408, 429].includes(this.status);
  }
}

/** Build a route's URL, for links, images and downloads. */
export function buildApiUrl<Route extends keyof Routes>(
  route: Route,
  ...[options]: OptionsArgs<Route>
) {
  return expandRoute(route, (options ?? {}) as UntypedOptions);
}

/** Call a route: `callApi("GET /api/scramble", { query: { event } })`. */
export async function callApi<Route extends keyof Routes>(
  route: Route,
  ...[typedOptions]: OptionsArgs<Route>
) {
  const options = (typedOptions ?? {}) as UntypedOptions;
  const response = await sendRequest(route, options);
  return (await catchNetworkError(readContent(response), options)) as ResponseOf<Route>;
}

/** Call a route that answers with one JSON value a line, and yield each as it arrives. */
export async function* streamApi<Route extends keyof Routes>(
  route: Route,
  typedOptions: Options<Route>,
) {
  const options = typedOptions as UntypedOptions;
  const { body } = await sendRequest(route, options);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let partialLine = "";
  while (reader) {
    const { done, value } = await catchNetworkError(reader.read(), options);
    if (done) return;
    const lines = (partialLine + value).split("\n");
    partialLine = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line) as ResponseOf<Route>);
  }
}

/** Return a successful response, or throw an `ApiError`. */
async function sendRequest(route: string, options: UntypedOptions) {
  const { body, signal } = options;
  const isJson = body !== undefined && !(body instanceof Blob);
  const request = fetch(expandRoute(route, options), {
    method: route.split(" ")[0],
    headers: body === undefined ? {} : { "content-type": isJson ? JSON_TYPE : BYTES_TYPE },
    body: isJson ? JSON.stringify(body) : body,
    signal,
  });
  const response = await catchNetworkError(request, options);
  if (response.ok) return response;
  const content = await catchNetworkError(readContent(response), options);
  const details = content instanceof Blob ? { error: response.statusText } : content;
  throw new ApiError(response.status, details as ErrorResponse);
}

function readContent(response: Response): Promise<unknown> {
  const hasJson = response.status !== 204 && response.headers.get("content-type") === JSON_TYPE;
  return hasJson ? response.json() : response.blob();
}

const catchNetworkError = <Value>(promise: Promise<Value>, { signal }: UntypedOptions) =>
  promise.catch((error) => {
    if (signal?.aborted) throw error;
    throw new ApiError(0, { error: t("Cubewright is not answering. Is it still running?") });
  });

function expandRoute(route: string, { path = {}, query = {} }: UntypedOptions) {
  const template = route.slice(route.indexOf(" ") + 1);
  const url = template.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(path[name] ?? ""));
  const entries = Object.entries(query).flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => [name, String(value)]),
  );
  return entries.length ? `${url}?${new URLSearchParams(entries)}` : url;
}
