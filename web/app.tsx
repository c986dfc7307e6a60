import { type ReactNode, useEffect } from "react";
import type { Me } from "../src/server/schemas/access.js";
import { HeldAnswers } from "./inbox/held.js";
import { useCell } from "./lib/cell.js";
import { count } from "./lib/format.js";
import { connected, stayConnected } from "./lib/live.js";
import { href, useRoute } from "./lib/route.js";
import { MeContext, token } from "./lib/session.js";
import { toggleTheme } from "./lib/theme.js";
import { useApi } from "./lib/use-api.js";
import { SCREENS } from "./screens.js";
import { SignIn } from "./sign-in.js";
import { Boundary } from "./ui/boundary.js";
import { Icon } from "./ui/icon.js";
import { Await } from "./ui/parts.js";
import { Toast } from "./ui/toast.js";

function Shell({ me }: { me: Me }): ReactNode {
  const [name, id] = useRoute();
  const screen = SCREENS.find((each) => each.name === name) ?? SCREENS[0];
  const waiting = useApi("inbox?held=false&limit=1", { on: "inbox" }).total ?? 0;
  const live = useCell(connected);
  useEffect(() => {
    document.title = `${waiting > 0 ? `(${count(waiting)}) ` : ""}${screen.title} · Credence`;
  }, [waiting, screen]);
  return (
    <div className="shell">
      <header className="brand">
        <img src="icon.svg" alt="" width="22" height="22" />
        Credence
      </header>
      <nav aria-label="Screens">
        {SCREENS.map((each) => (
          <a key={each.name} href={href(each.name)} aria-current={each === screen ? "page" : undefined}>
            <Icon name={each.name} />
            <span>{each.title}</span>
            {each.name === "inbox" && waiting > 0 && <span className="count">{count(waiting)}</span>}
          </a>
        ))}
      </nav>
      <main>
        <Boundary key={screen.name} retryOn={id}>
          <screen.View id={id} />
        </Boundary>
      </main>
      <footer className="account">
        <span className="who">
          <strong>{me.name}</strong>
          <span className="muted">
            <span className={`dot ${live ? "good" : "bad"}`} />
            {live ? `Live · ${me.role}` : "Reconnecting…"}
          </span>
        </span>
        <button
          type="button"
          className="quiet"
          aria-label="Switch theme"
          title="Switch theme"
          onClick={toggleTheme}
        >
          <Icon name="theme" />
        </button>
        <button
          type="button"
          className="quiet"
          aria-label="Sign out"
          title="Sign out"
          onClick={() => token.set(null)}
        >
          <Icon name="exit" />
        </button>
      </footer>
      <Toast>
        <HeldAnswers />
      </Toast>
    </div>
  );
}

function Session(): ReactNode {
  const me = useApi<Me>("me");
  useEffect(stayConnected, []);
  return (
    <Await of={me}>
      {(data) => (
        <MeContext value={data}>
          <Shell me={data} />
        </MeContext>
      )}
    </Await>
  );
}

export function App(): ReactNode {
  const secret = useCell(token);
  // A token that the server refused is replaced by the empty string.
  return secret ? <Session key={secret} /> : <SignIn refused={secret === ""} />;
}
