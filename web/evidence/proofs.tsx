import type { ReactNode } from "react";
import { describeProof, fails, type Proof } from "../../src/records/proof.js";
import { Mark } from "../ui/badge.js";
import { Prose, Section } from "../ui/parts.js";

function stateOf(proof: Proof): string {
  if (fails(proof)) return "failed";
  return proof.result === "fix" ? "passed" : "info";
}

/** What a tester wrote and what came of running it. One that fails starts open. */
export function Proofs({ proofs = [] }: { proofs?: readonly Proof[] }): ReactNode {
  if (proofs.length === 0) return null;
  return (
    <Section title="Proofs">
      {proofs.map((proof) => (
        <details key={proof.id} className="card proof" open={fails(proof)}>
          <summary>
            <Mark state={stateOf(proof)} />
            <span className="text">
              <Prose text={describeProof(proof)} />
            </span>
          </summary>
          {proof.quote && <p className="text">The tester quotes: “{proof.quote}”</p>}
          {proof.dispute && <p className="notice warn text">The agent disputes it: {proof.dispute}</p>}
          {Object.entries(proof.files).map(([path, text]) => (
            <pre key={path}>
              <strong>{path}</strong>
              {`\n${text}`}
            </pre>
          ))}
          <pre>
            <strong>$ {proof.run}</strong>
            {proof.output && `\n${proof.output}`}
          </pre>
        </details>
      ))}
    </Section>
  );
}
