import type { ReactNode } from "react";
import type { MapNode, MindMap } from "../../src/server/schemas/maps.js";
import { FormDialog } from "../ui/dialog.js";
import { Opener } from "../ui/opener.js";
import { changeMap } from "./change.js";
import { useRewrite } from "./use-rewrite.js";

/** Headings that are not the node itself or below it. */
function possibleParents(nodes: readonly MapNode[], moved: MapNode): MapNode[] {
  const branch = new Set<string | null>([moved.id]);
  for (const node of nodes) if (branch.has(node.parent)) branch.add(node.id);
  return nodes.filter((node) => !branch.has(node.id) && node.kind !== "claim" && node.kind !== "gap");
}

export function NodeEditing(props: {
  map: MindMap;
  node: MapNode;
  onSelect(id: string | undefined): void;
}): ReactNode {
  const { map, node, onSelect } = props;
  const [text, setText, forget] = useRewrite(`reword/${map.name}/${node.id}`, node.text);
  const edit = (close: () => void): ReactNode => (
    <FormDialog
      title={node.claim ? "Reword the claim" : "Edit the node"}
      verb="Save"
      onClose={close}
      onSubmit={() =>
        changeMap(map.name, ["nodes", node.id], { method: "PATCH", body: { text } }).then(forget)
      }
    >
      <label>
        Text
        <textarea rows={4} value={text} onChange={({ target }) => setText(target.value)} required />
      </label>
    </FormDialog>
  );
  const add = (close: () => void): ReactNode => (
    <FormDialog
      title="Add a node below"
      draft={`node/${map.name}/${node.id}`}
      verb="Add"
      onClose={close}
      onSubmit={async (field) => {
        const body = { parent: node.id, text: field("text"), kind: field("kind") };
        onSelect((await changeMap(map.name, ["nodes"], { body })).node?.id);
      }}
    >
      <label>
        Text
        <textarea name="text" rows={3} required />
      </label>
      <label>
        Kind
        <select name="kind">
          <option value="claim">A claim, scored against your documents</option>
          <option value="topic">A heading or a note</option>
        </select>
      </label>
    </FormDialog>
  );
  const move = (close: () => void): ReactNode => (
    <FormDialog
      title="Move the node"
      verb="Move"
      onClose={close}
      onSubmit={(field) =>
        changeMap(map.name, ["nodes", node.id, "move"], { body: { parent: field("parent") } })
      }
    >
      <label>
        Put it under
        <select name="parent" defaultValue={node.parent ?? undefined}>
          {possibleParents(map.nodes, node).map(({ id, text }) => (
            <option key={id} value={id}>
              {text.slice(0, 80)}
            </option>
          ))}
        </select>
      </label>
    </FormDialog>
  );
  return (
    <>
      <Opener label={node.claim ? "Reword" : "Edit"}>{edit}</Opener>
      <Opener label="Add below">{add}</Opener>
      {node.parent !== null && <Opener label="Move">{move}</Opener>}
    </>
  );
}
