import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { useAction } from "../lib/use-action.js";
import { Icon } from "./icon.js";
import { Problem } from "./parts.js";

interface DialogProps {
  title: string;
  onClose(): void;
  children: ReactNode;
}

export function Dialog({ title, onClose, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("textarea, input, select")?.focus();
    // Closing it before it is removed gives the focus back to what opened it.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} onClose={onClose} aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        <button type="button" className="quiet" aria-label="Close" onClick={() => dialog.current?.close()}>
          <Icon name="cross" />
        </button>
      </header>
      {children}
    </dialog>
  );
}

interface FormProps extends DialogProps {
  verb: string;
  /** The dialog closes when this resolves, and shows the error when it throws. Closing aborts `signal`. */
  onSubmit(field: (name: string) => string, form: FormData, signal: AbortSignal): Promise<unknown>;
}

export function FormDialog({ verb, onSubmit, children, ...dialog }: FormProps): ReactNode {
  const { busy, error, run } = useAction();
  const closed = useRef(new AbortController());
  const onClose = (): void => {
    closed.current.abort();
    dialog.onClose();
  };
  return (
    <Dialog title={dialog.title} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          const form = new FormData(event.currentTarget);
          const field = (name: string): string => String(form.get(name) ?? "").trim();
          run(() => onSubmit(field, form, closed.current.signal).then(dialog.onClose));
        }}
      >
        {children}
        <Problem error={error} />
        <footer>
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" className="primary" disabled={busy}>
            {busy ? "Working…" : verb}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
