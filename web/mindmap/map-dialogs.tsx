import type { ReactNode } from "react";
import { call, pathOf } from "../lib/api.js";
import { download } from "../lib/files.js";
import { FormDialog } from "../ui/dialog.js";
import { Options } from "../ui/project-select.js";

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

/** Only chooses the names. The map comes into being with its first instruction. */
export function NewMapDialog(props: {
  kbs: string[];
  onChoose(map: string, kb: string): void;
  close(): void;
}): ReactNode {
  return (
    <FormDialog
      title="New map"
      verb="Create"
      onClose={props.close}
      onSubmit={async (field) => props.onChoose(field("map"), field("kb"))}
    >
      <label>
        Name
        <input name="map" required maxLength={100} />
      </label>
      <label>
        Knowledge base: one of yours, or a new name
        <input name="kb" list="kbs" required maxLength={100} defaultValue={props.kbs[0] ?? "default"} />
      </label>
      <datalist id="kbs">
        <Options names={props.kbs} />
      </datalist>
    </FormDialog>
  );
}
