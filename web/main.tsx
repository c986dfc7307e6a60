import { createRoot } from "react-dom/client";
import { App } from "./app.js";
import { takeTokenFromLink } from "./lib/session.js";
import { applyTheme } from "./lib/theme.js";

takeTokenFromLink();
applyTheme();
addEventListener("hashchange", takeTokenFromLink);
createRoot(document.getElementById("root") as HTMLElement).render(<App />);
