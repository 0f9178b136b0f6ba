import { Icon, type IconName } from "../../ui/Icon.tsx";

interface Props {
  icon: IconName;
  label: string;
  onClick: () => void;
  disabled?: boolean;
  primary?: boolean;
}

/** An icon button. CSS shows its label where there is room. */
export function ToolButton({ icon, label, primary, ...rest }: Props) {
  const className = primary ? "cube-tool primary" : "cube-tool";
  return (
    <button type="button" class={className} aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
}
