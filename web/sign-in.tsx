import type { ReactNode } from "react";
import { token } from "./lib/session.js";
import { Problem } from "./ui/parts.js";

export function SignIn({ refused }: { refused: boolean }): ReactNode {
  return (
    <main className="sign-in">
      <form
        className="card stack"
        onSubmit={(event) => {
          event.preventDefault();
          // The whole link may be pasted, too.
          const pasted = String(new FormData(event.currentTarget).get("token"));
          token.set(/crd_[\w-]+/.exec(pasted)?.[0] ?? "");
        }}
      >
        <img src="icon.svg" alt="" width="36" height="36" />
        <h1>Sign in to Credence</h1>
        <p className="muted">
          Open the link that <code>credence serve</code> printed, or paste a token.
        </p>
        <label>
          Token
          <input name="token" type="password" placeholder="crd_…" autoComplete="off" required />
        </label>
        <Problem
          error={
            refused ? "That token was refused. The one in a link ends when its server stops." : undefined
          }
        />
        <button type="submit" className="primary">
          Sign in
        </button>
      </form>
    </main>
  );
}
