interface Props {
  options: Iterable<readonly [value: string | number, label: string]>;
  value: string | number | undefined;
  onSelect: (value: string) => void;
  /** The accessible name, unless a `<label>` encloses the menu. */
  label?: string;
}

export const Select = ({ options, value, onSelect, label }: Props) => (
  <select
    aria-label={label}
    value={value}
    onChange={(event) => onSelect(event.currentTarget.value)}
  >
    {Array.from(options, ([optionValue, text]) => (
      <option key={optionValue} value={optionValue}>
        {text}
      </option>
    ))}
  </select>
);
