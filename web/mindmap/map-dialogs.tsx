import type { ReactNode } from "react";
import type { MapChange } from "../../src/server/schemas/maps.js";
import { call, pathOf } from "../lib/api.js";
import { download } from "../lib/files.js";
import { emit } from "../lib/live.js";
import { go } from "../lib/route.js";
import { FormDialog } from "../ui/dialog.js";
import { Options } from "../ui/project-select.js";
import { usePlace } from "./place.js";

const FORMATS = {
  markdown: "Markdown",
  html: "A web page",
  opml: "OPML",
  mermaid: "Mermaid",
  bibtex: "BibTeX references",
  json: "JSON",
};

export function ExportDialog({ map, close }: { map: string; close(): void }): ReactNode {
  return (
    <FormDialog
      title="Export the map"
      verb="Download"
      onClose={close}
      onSubmit={async (field) => {
        const file = await call<{ content: string; extension: string }>(
          pathOf(["maps", map, "export"], { format: field("format") }),
        );
        download(`${map}.${file.extension.replace(/^\./, "")}`, file.content);
      }}
    >
      <label>
        Format
        <select name="format">
          {Object.entries(FORMATS).map(([format, name]) => (
            <option key={format} value={format}>
              {name}
            </option>
          ))}
        </select>
      </label>
    </FormDialog>
  );
}

export function NewMapDialog(props: { kbs: string[]; close(): void }): ReactNode {
  const { kb } = usePlace();
  async function create(field: (name: string) => string): Promise<void> {
    const { map } = await call<MapChange>("maps", { body: { map: field("map"), kb: field("kb") } });
    emit({ type: "reset" });
    go(["mindmap", map]);
  }
  return (
    <FormDialog title="New map" verb="Create" onClose={props.close} onSubmit={create}>
      <label>
        Name
        <input name="map" required maxLength={100} />
      </label>
      <label>
        Knowledge base: one of yours, or a new name
        <input name="kb" list="kbs" required maxLength={100} defaultValue={kb} />
      </label>
      <datalist id="kbs">
        <Options names={props.kbs} />
      </datalist>
    </FormDialog>
  );
}
