import type { ComponentChildren, VNode } from "preact";
import { Icon, type IconName } from "./icon";

interface ButtonProps {
  onClick: () => unknown;
  icon?: IconName;
  /** Its name, where its contents do not give that. */
  label?: string;
  look?: "primary" | "quiet";
  disabled?: boolean;
  pressed?: boolean;
  shortcut?: string | null;
  children?: ComponentChildren;
}

export function Button(props: ButtonProps): VNode {
  const { icon, label, look = "", shortcut, children } = props;
  return (
    <button
      type="button"
      class={`button ${look} ${children ? "" : "bare"}`}
      aria-label={label}
      title={label}
      aria-pressed={props.pressed}
      aria-keyshortcuts={shortcut ?? undefined}
      // One that is truly disabled would drop the keyboard's focus.
      aria-disabled={props.disabled}
      onClick={() => props.disabled || props.onClick()}
    >
      {icon && <Icon name={icon} />}
      {children && <span>{children}</span>}
      {shortcut && (
        <span aria-hidden="true" class="key">
          {shortcut}
        </span>
      )}
    </button>
  );
}
