import { useRef, useState } from "react";

export interface ActionState {
  busy: boolean;
  error?: string;
  /** Runs one piece of work at a time: a second press while it is under way does nothing. */
  run(work: () => Promise<unknown>): void;
}

export function useAction(): ActionState {
  const [state, setState] = useState<Omit<ActionState, "run">>({ busy: false });
  const underWay = useRef(false);
  const finish = (error?: Error): void => {
    underWay.current = false;
    setState({ busy: false, error: error?.name === "AbortError" ? undefined : error?.message });
  };
  return {
    ...state,
    run(work) {
      if (underWay.current) return;
      underWay.current = true;
      setState({ busy: true });
      work().then(() => finish(), finish);
    },
  };
}
