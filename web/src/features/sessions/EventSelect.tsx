import { t } from "../../i18n/index.ts";
import { events, findEvent } from "./sync.ts";

interface Props {
  value: string;
  onSelect: (event: string) => void;
}

export function EventSelect({ value, onSelect }: Props) {
  const renderOptions = (isTraining: boolean) =>
    events
      .filter((event) => event.training === isTraining)
      .map(({ id, label }) => (
        <option key={id} value={id}>
          {label}
        </option>
      ));
  return (
    <select
      aria-label={t("Event")}
      value={value}
      onChange={({ currentTarget }) => onSelect(currentTarget.value)}
    >
      <optgroup label={t("Events")}>
        {renderOptions(false)}
        {!findEvent(value) && <option value={value}>{value}</option>}
      </optgroup>
      <optgroup label={t("Training")}>{renderOptions(true)}</optgroup>
    </select>
  );
}
