import { useLayoutEffect } from "preact/hooks";
import type { SolveView } from "../../api/types.ts";
import { t } from "../../i18n/index.ts";
import { getDraft } from "../../ui/drafts.ts";
import type { SolveChanges } from "./updateSolve.ts";

type CountField = "solved" | "attempted" | "moves";

interface Props {
  solve: SolveView;
  kind: "multi" | "moves";
  onSubmit: (changes: SolveChanges) => void;
}

/** Edits the cube counts of a multi-blind attempt, or the length of a fewest-moves solution. */
export function CountForm({ solve, kind, onSubmit }: Props) {
  const draft = getDraft<Partial<Record<CountField, string>>>(`counts.${solve.id}`, {});
  const getText = (field: CountField) => draft.value[field] ?? String(solve[field] ?? "");
  const labels =
    kind === "multi"
      ? { solved: t("Cubes solved"), attempted: t("Cubes attempted") }
      : { moves: t("Move count") };
  const fields = Object.keys(labels) as CountField[];
  const isModified = fields.some((field) => getText(field) !== String(solve[field] ?? ""));
  useLayoutEffect(() => {
    if (!isModified) draft.value = {};
  }, [isModified]);
  return (
    <form
      class="row count-form"
      onSubmit={(event) => {
        event.preventDefault();
        const changes = Object.fromEntries(fields.map((field) => [field, Number(getText(field))]));
        onSubmit(changes);
      }}
    >
      {fields.map((field) => (
        <label key={field} class="field">
          <span>{labels[field]}</span>
          <input
            type="number"
            required
            min={0}
            value={getText(field)}
            onInput={({ currentTarget }) => {
              draft.value = { ...draft.value, [field]: currentTarget.value };
            }}
          />
        </label>
      ))}
      <button type="submit" disabled={!isModified}>
        {t("Save")}
      </button>
    </form>
  );
}
