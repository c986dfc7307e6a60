import type { ReactNode } from "react";
import { cell, useCell } from "../lib/cell.js";

const message = cell("");
let timer: number | undefined;

export function toast(text: string): void {
  clearTimeout(timer);
  message.set(text);
  timer = window.setTimeout(() => message.set(""), 5000);
}

export function Toast({ children }: { children?: ReactNode }): ReactNode {
  const text = useCell(message);
  return (
    <div className="toast" role="status">
      {children}
      {text && <p>{text}</p>}
    </div>
  );
}
