import type { RequestOf } from "../../api/client.ts";
import { events } from "../../features/sessions/sync.ts";
import { t } from "../../i18n/index.ts";
import { Select } from "../../ui/Select.tsx";

export type ParseOptions = Pick<
  NonNullable<RequestOf<"POST /api/import">["query"]>,
  "event" | "dates" | "encoding"
>;

type Choice = [value: string, label: string];

const getCodePageNames = () => ({
  cp1252: t("Western European"),
  cp1250: t("Central European"),
  cp1257: t("Baltic"),
  cp1251: t("Cyrillic"),
  cp1253: t("Greek"),
  cp1254: t("Turkish"),
  cp1255: t("Hebrew"),
  cp1256: t("Arabic"),
  cp874: t("Thai"),
  cp1258: t("Vietnamese"),
  cp936: t("Chinese, simplified"),
  cp950: t("Chinese, traditional"),
  cp932: t("Japanese (Shift JIS)"),
  cp949: t("Korean"),
});

interface Props {
  options: ParseOptions;
  missingOption?: keyof ParseOptions | null;
  onChange: (changes: ParseOptions) => void;
}

/** Prompts for `missingOption`. An option that has been set stays visible, to be corrected. */
export function ImportOptions({ options, missingOption, onChange }: Props) {
  const renderSelect = (
    name: keyof ParseOptions,
    label: string,
    placeholder: string,
    choices: Choice[],
  ) =>
    (missingOption === name || name in options) && (
      <label class="field">
        <span>{label}</span>
        <Select
          options={[["", placeholder], ...choices]}
          value={options[name] ?? ""}
          onSelect={(value) => onChange({ [name]: value || undefined })}
        />
      </label>
    );
  const codePages = Object.entries(getCodePageNames()).map(
    ([id, name]): Choice => [id, `${name} (${id})`],
  );
  const eventNames = events.map(({ id, label }): Choice => [id, label]);
  return (
    <>
      {renderSelect("encoding", t("Text encoding"), t("Choose…"), codePages)}
      {renderSelect("dates", t("Date order"), t("Choose…"), [
        ["day-first", t("Day first: 31/01/2024")],
        ["month-first", t("Month first: 01/31/2024")],
        ["year-first", t("Year first: 24/01/31")],
      ])}
      {renderSelect("event", t("Event"), t("Detect from the scrambles"), eventNames)}
    </>
  );
}
