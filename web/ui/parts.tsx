import { Fragment, type ReactNode, useState } from "react";
import { cell, useCell } from "../lib/cell.js";
import { ago } from "../lib/format.js";
import type { Loaded } from "../lib/use-api.js";
import { Icon, type IconName } from "./icon.js";

const now = cell(Date.now());
setInterval(() => now.set(Date.now()), 30_000);

export function Time({ at }: { at: number }): ReactNode {
  const date = new Date(at);
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString()}>
      {ago(useCell(now) - at)}
    </time>
  );
}

/** Text in which `backticks` mark code. Nothing else in it has any meaning. */
export function Prose({ text }: { text: string }): ReactNode {
  const parts = text.split(/`([^`\n]{1,200})`/).map((part, place) => ({ part, place }));
  return parts.map(({ part, place }) =>
    place % 2 === 1 ? <code key={place}>{part}</code> : <Fragment key={place}>{part}</Fragment>,
  );
}

/** Keys the members of a list that has no ids and is never reordered. */
export function keyed<T>(items: readonly T[]): [number, T][] {
  return [...items.entries()];
}

export function Section(props: { title: string; aside?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <section className="section">
      <header>
        <h3>{props.title}</h3>
        {props.aside && <span className="muted">{props.aside}</span>}
      </header>
      {props.children}
    </section>
  );
}

export function Empty(props: {
  icon: IconName;
  title: string;
  children: ReactNode;
  command?: string;
}): ReactNode {
  return (
    <div className="empty">
      <span className="emblem">
        <Icon name={props.icon} />
      </span>
      <h2>{props.title}</h2>
      <p>{props.children}</p>
      {props.command && <code>{props.command}</code>}
    </div>
  );
}

export function Problem({ error }: { error: string | undefined }): ReactNode {
  if (!error) return null;
  return (
    <p className="notice bad" role="alert">
      <Prose text={error} />
    </p>
  );
}

export function Await<T>({ of, children }: { of: Loaded<T>; children: (data: T) => ReactNode }): ReactNode {
  if (of.data !== undefined) return children(of.data);
  return (
    <div className="pending">
      {of.error ? <Problem error={of.error} /> : <p className="loading">Loading…</p>}
    </div>
  );
}

/** Short facts on one line. Empty ones are left out. */
export function Facts({ items }: { items: readonly ReactNode[] }): ReactNode {
  return (
    <span className="facts">
      {keyed(items).map(([key, item]) => (item ? <span key={key}>{item}</span> : null))}
    </span>
  );
}

export function Bullets({ items }: { items: readonly string[] }): ReactNode {
  return (
    <ul className="bullets">
      {keyed(items).map(([key, item]) => (
        <li key={key}>
          <Prose text={item} />
        </li>
      ))}
    </ul>
  );
}

/** Somebody's own words under a heading, or nothing if there are none. */
export function Quoted({ title, text }: { title: string; text: string | null | undefined }): ReactNode {
  if (!text) return null;
  return (
    <Section title={title}>
      <blockquote className="text">
        <Clipped text={text} />
      </blockquote>
    </Section>
  );
}

const CLIP = 600;

/** Prose in which fenced blocks are set apart. The split gives a fence and its block after each run of prose. */
function Fenced({ text }: { text: string }): ReactNode {
  const parts = text.split(/\n?^(`{3,20})\w*\n([\s\S]*?)(?:\n\1$\n?|$(?![\s\S]))/m);
  return keyed(parts).map(([key, part]) => {
    if (key % 3 === 0) return <Prose key={key} text={part} />;
    return (
      key % 3 === 2 && (
        <pre key={key} className="card">
          {part}
        </pre>
      )
    );
  });
}

function Clipped({ text }: { text: string }): ReactNode {
  const [whole, setWhole] = useState(false);
  if (whole || text.length <= CLIP * 1.5) return <Fenced text={text} />;
  return (
    <>
      <Fenced text={`${text.slice(0, CLIP)}… `} />
      <button type="button" className="link" onClick={() => setWhole(true)}>
        Show all
      </button>
    </>
  );
}
