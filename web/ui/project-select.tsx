import type { ReactNode } from "react";
import { useApi } from "../lib/use-api.js";

export function useNames(list: "projects" | "charts"): string[] | undefined {
  return useApi<{ name: string }[]>(`${list}?limit=1000`).data?.map(({ name }) => name);
}

export function Options({ names }: { names: readonly string[] | undefined }): ReactNode {
  return names?.map((name) => (
    <option key={name} value={name}>
      {name}
    </option>
  ));
}

export function ProjectField(): ReactNode {
  const projects = useNames("projects");
  if (projects?.length === 0) {
    return (
      <p className="notice warn">
        This server offers no project. Ask whoever runs it to start it in a repository, or to offer one.
      </p>
    );
  }
  return (
    <label>
      Project
      <select name="project" required>
        <Options names={projects} />
      </select>
    </label>
  );
}
