// Text for users. The English template is the gettext message id, so it must be a string literal
// and a whole sentence. `{name}` in a template is replaced by `params.name`.

import type { ComponentChild } from "preact";

type Params = Record<string, string | number>;

interface Catalog {
  languages: Record<string, string>;
  /** By English template. A plural message has one form for each plural category. */
  messages: Record<string, string | string[]>;
}

const catalogText = globalThis.document?.getElementById("catalog")?.textContent;
const catalog: Catalog = catalogText ? JSON.parse(catalogText) : { languages: {}, messages: {} };
const messages = new Map(Object.entries(catalog.messages));

/** Each supported language's own name, by its tag. */
export const LANGUAGES = catalog.languages;
/** The language of the messages. Numbers and dates follow the browser's regional settings. */
export const LANGUAGE = globalThis.document?.documentElement.lang ?? "en";

const PLURAL_CATEGORIES = ["zero", "one", "two", "few", "many", "other"] as const;

/** Split `template` into its literal text and the values of its placeholders. */
function interpolate<Value>(template: string, params: Record<string, Value>) {
  const translation = messages.get(template);
  return (typeof translation === "string" && translation ? translation : template)
    .split(/\{(\w+)\}/)
    .map((part, index) => (index % 2 === 0 ? part : part in params ? params[part] : `{${part}}`));
}

/** Translate a message: `t("Edit {name}", { name })`. */
export const t = (template: string, params: Params = {}) => interpolate(template, params).join("");

/** Translate a message that depends on `count`, which is also the `{count}` parameter. */
export function plural(count: number, one: string, other: string, params: Params = {}) {
  const forms = [messages.get(one)].flat();
  const translation = forms[forms.length > 1 ? getPluralIndex(count) : 0];
  const template = translation || (count === 1 ? one : other);
  return t(template, { count: formatNumber(count), ...params });
}

/** Not at startup: the first `Intl.PluralRules` takes tens of milliseconds. */
function getPluralIndex(count: number) {
  const rules = new Intl.PluralRules(LANGUAGE);
  const { pluralCategories } = rules.resolvedOptions();
  const categories = PLURAL_CATEGORIES.filter((category) => pluralCategories.includes(category));
  return categories.indexOf(rules.select(count));
}

/** Translate a message that contains elements: `tJsx("Press {key}.", { key: <kbd>Z</kbd> })`. */
export const tJsx = (template: string, params: Record<string, ComponentChild>): ComponentChild[] =>
  interpolate(template, params);

/** Keep the case of an identifier, and of a parameter such as the move in "r is not a move". */
export function capitalizeSentence(text: string, params: Record<string, unknown> = {}) {
  const firstWord = text.match(/^[a-z]+(?=[ ,])/)?.[0];
  if (!firstWord || Object.values(params).includes(firstWord)) return text;
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export const formatNumber = (value: number) => value.toLocaleString();

/** Join `items` as "a, b, and c", or with `type` "disjunction" as "a, b, or c". */
export const formatList = (items: Iterable<string>, type: Intl.ListFormatType = "conjunction") =>
  new Intl.ListFormat(LANGUAGE, { type }).format(items);

export const formatDate = (
  date: Date | number,
  options: Intl.DateTimeFormatOptions = { dateStyle: "medium" },
) => new Date(date).toLocaleString(undefined, options);

export const formatDateTime = (date: Date | number) =>
  formatDate(date, { dateStyle: "medium", timeStyle: "short" });
