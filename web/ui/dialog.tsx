import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { useAction } from "../lib/use-action.js";
import { useDraft } from "../lib/use-draft.js";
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
  /** Names the draft in which its named text areas are kept until they are sent. Default: the title. */
  draft?: string;
  /** The dialog closes when this resolves, and shows the error when it throws. Closing aborts `signal`. */
  onSubmit(field: (name: string) => string, form: FormData, signal: AbortSignal): Promise<unknown>;
}

function textAreas(form: HTMLFormElement | null): HTMLTextAreaElement[] {
  return [...(form?.querySelectorAll<HTMLTextAreaElement>("textarea[name]") ?? [])];
}

export function FormDialog({ verb, draft, onSubmit, children, ...dialog }: FormProps): ReactNode {
  const { busy, error, run } = useAction();
  const element = useRef<HTMLFormElement>(null);
  const [typed, setTyped] = useDraft(`dialog/${draft ?? dialog.title}`);
  useLayoutEffect(() => {
    const kept = new URLSearchParams(typed);
    for (const area of textAreas(element.current)) area.value ||= kept.get(area.name) ?? "";
  });
  const keep = (): void => {
    // An area that opens with text of its own is about one thing, which the title does not name.
    const areas = textAreas(element.current).filter((area) => area.value && !area.defaultValue);
    setTyped(new URLSearchParams(areas.map((area) => [area.name, area.value])).toString());
  };
  const closed = useRef(new AbortController());
  const onClose = (): void => {
    closed.current.abort();
    dialog.onClose();
  };
  return (
    <Dialog title={dialog.title} onClose={onClose}>
      <form
        ref={element}
        className="stack"
        onInput={keep}
        onSubmit={(event) => {
          event.preventDefault();
          const form = new FormData(event.currentTarget);
          const field = (name: string): string => String(form.get(name) ?? "").trim();
          run(async () => {
            await onSubmit(field, form, closed.current.signal);
            setTyped("");
            dialog.onClose();
          });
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
