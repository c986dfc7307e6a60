import { type ReactNode, useState } from "react";
import { useMay } from "../lib/session.js";
import { Icon, type IconName } from "./icon.js";

interface Props {
  label: string;
  icon?: IconName;
  /** Without this permission there is no button. */
  needs?: "read" | "work" | "judge" | "admin";
  children(close: () => void): ReactNode;
}

/** A button with the dialog that it opens. */
export function Opener({ label, icon, needs = "work", children }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  if (!useMay(needs)) return null;
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        {icon && <Icon name={icon} />}
        {label}
      </button>
      {open && children(() => setOpen(false))}
    </>
  );
}
