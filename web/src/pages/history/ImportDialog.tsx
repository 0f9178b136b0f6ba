import "./import.css";
import { useState } from "preact/hooks";
import { callApi, type RequestOf } from "../../api/client.ts";
import { useQuery } from "../../api/useQuery.ts";
import { syncHistory } from "../../features/sessions/sync.ts";
import { showUndoToast } from "../../features/sessions/undo.ts";
import { plural, t } from "../../i18n/index.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { QueryError } from "../../ui/QueryError.tsx";
import { TIME_ZONE } from "./format.ts";
import { ImportOptions, type ParseOptions } from "./ImportOptions.tsx";
import { ImportPreview } from "./ImportPreview.tsx";
import { showSession } from "./Toolbar.tsx";

type ImportQuery = RequestOf<"POST /api/import">["query"];

interface Props {
  file?: File;
  onFile: (file: File) => void;
  onClose: () => void;
}

/** Selects a file, previews it and imports it. */
export function ImportDialog({ file, onFile, onClose }: Props) {
  return (
    <Dialog title={t("Import")} onClose={onClose}>
      <div class="stack">
        <label class="import-file-picker">
          <b>{file?.name ?? t("Choose a file, or drop it here")}</b>
          <span class="caption">
            {file
              ? t("Choose or drop another")
              : t(
                  "From csTimer, Twisty Timer, CubeDesk, CubeTime, NanoTimer, Block Keeper, Cubeast, acubemy, Cubewright or a spreadsheet",
                )}
          </span>
          <input
            type="file"
            class="visually-hidden"
            onChange={({ currentTarget: input }) => {
              if (input.files?.[0]) onFile(input.files[0]);
              input.value = ""; // so that selecting the same file again fires a change event
            }}
          />
        </label>
        {file && <FileImport key={file} file={file} onClose={onClose} />}
      </div>
    </Dialog>
  );
}

function FileImport({ file, onClose }: { file: File; onClose: () => void }) {
  const [options, setOptions] = useState<ParseOptions>({});
  const uploadFile = (query: ImportQuery, signal?: AbortSignal) =>
    callApi("POST /api/import", {
      query: { name: file.name, zone: TIME_ZONE, ...options, ...query },
      body: file,
      signal,
    });
  const preview = useQuery((signal) => uploadFile({ preview: true }, signal), [options]);
  const report = preview.loading ? undefined : preview.value;

  async function importFile(query: ImportQuery) {
    const { added, undo, sessions } = await uploadFile(query);
    const text = added
      ? plural(added, "Imported {count} solve", "Imported {count} solves")
      : t("Imported the changes in {name}", { name: file.name });
    if (undo) showUndoToast({ undo, text });
    await syncHistory();
    const [largestSession] = sessions
      .filter(({ selected }) => selected)
      .sort((a, b) => b.added - a.added || b.updated - a.updated);
    if (largestSession?.id) showSession(largestSession.id);
    onClose();
  }

  return (
    <>
      {preview.loading && <p class="progress-status">{t("Reading the file…")}</p>}
      <QueryError query={preview} />
      {preview.error && <p class="muted">{t("Your history is unchanged.")}</p>}
      <ImportOptions
        options={options}
        missingOption={report?.lacks_event ? "event" : preview.error?.needs}
        onChange={(changes) => setOptions({ ...options, ...changes })}
      />
      {report && <ImportPreview report={report} onImport={importFile} onCancel={onClose} />}
    </>
  );
}
