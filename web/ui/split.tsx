import { type ReactNode, useEffect, useRef } from "react";
import { count } from "../lib/format.js";
import { go, href } from "../lib/route.js";
import type { Loaded } from "../lib/use-api.js";
import { useKeys } from "../lib/use-keys.js";
import { Icon } from "./icon.js";
import { Await, Facts, Prose } from "./parts.js";

export const PAGE = 50;
/** The most that fits a detail's heading. */
export const TITLE_CHARS = 160;

export interface Paging {
  /** From 0. */
  page: number;
  turn(page: number): void;
}

export interface RowText {
  lead: ReactNode;
  title: string;
  /** A second line. */
  detail?: string;
  facts: ReactNode[];
}

interface Props<Row> {
  screen: string;
  title: string;
  /** Beside the title, and below it. */
  action?: ReactNode;
  filters?: ReactNode;
  rows: Loaded<Row[]>;
  row(row: Row): RowText;
  paging: Paging;
  selected: string | undefined;
  /** Fills the screen when there are no rows. */
  empty: ReactNode;
  children: ReactNode;
}

export function Pager({
  rows,
  paging: { page, turn },
}: {
  rows: Loaded<unknown[]>;
  paging: Paging;
}): ReactNode {
  if (page === 0 && !rows.more) return null;
  return (
    <footer className="pager">
      <span className="muted">
        {count(page * PAGE + 1)}–{count(page * PAGE + (rows.data?.length ?? 0))}
        {rows.total !== undefined && ` of ${count(rows.total)}`}
      </span>
      <button
        type="button"
        className="quiet"
        aria-label="Previous page"
        disabled={page === 0}
        onClick={() => turn(page - 1)}
      >
        <Icon name="left" />
      </button>
      <button
        type="button"
        className="quiet"
        aria-label="Next page"
        disabled={!rows.more || rows.stale}
        onClick={() => turn(page + 1)}
      >
        <Icon name="right" />
      </button>
    </footer>
  );
}

/** A paged list beside the selected row's detail. A phone shows one of the two. J and K move through it. */
export function Split<Row extends { id: string }>(props: Props<Row>): ReactNode {
  const { screen, rows, selected, paging } = props;
  const list = useRef<HTMLUListElement>(null);
  /** Which end of a newly turned page to select. */
  const landing = useRef<0 | -1>(undefined);
  const fresh = rows.stale ? undefined : rows.data;

  useEffect(() => {
    if (fresh?.length === 0 && paging.page > 0) paging.turn(paging.page - 1);
    const row = landing.current === undefined ? undefined : fresh?.at(landing.current);
    if (!row) return;
    landing.current = undefined;
    go([screen, row.id], "replace");
  }, [fresh, paging, screen]);
  useEffect(() => {
    if (selected) list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [selected]);

  function move(by: 1 | -1): void {
    if (!fresh) return;
    const next = fresh[fresh.findIndex((row) => row.id === selected) + by];
    if (next) go([screen, next.id], "replace");
    else if (by === 1 ? rows.more : paging.page > 0) {
      landing.current = by === 1 ? 0 : -1;
      paging.turn(paging.page + by);
    }
  }
  useKeys({ j: () => move(1), k: () => move(-1) });

  const nothing = rows.data?.length === 0 && !selected;
  return (
    <div className="split" data-shows={selected ? "detail" : nothing ? "both" : "list"}>
      <div className="list">
        <header>
          <div className="spread">
            <h1>{props.title}</h1>
            {props.action}
          </div>
          {props.filters}
        </header>
        <Await of={rows}>
          {(data) => (
            <ul className="rows" ref={list} key={paging.page} aria-label={props.title}>
              {data.map((row) => {
                const { lead, title, detail, facts } = props.row(row);
                return (
                  <li key={row.id}>
                    <a href={href(screen, row.id)} aria-current={row.id === selected}>
                      {lead}
                      <span className="title">
                        <Prose text={title} />
                      </span>
                      {detail && (
                        <span className="muted subtitle">
                          <Prose text={detail} />
                        </span>
                      )}
                      <Facts items={facts} />
                    </a>
                  </li>
                );
              })}
            </ul>
          )}
        </Await>
        {fresh?.length === 0 && selected && <p className="muted pending">Nothing to list.</p>}
        <Pager rows={rows} paging={paging} />
      </div>
      <div className="detail" key={selected}>
        {selected && (
          <h1 className="back">
            <a href={href(screen)}>
              <Icon name="left" />
              {props.title}
            </a>
          </h1>
        )}
        {nothing ? props.empty : props.children}
      </div>
    </div>
  );
}

/** The scrolling part of a detail. It takes focus so that the keyboard can scroll it. */
export function Sheet({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard.
    <section className="sheet" aria-label={label} tabIndex={0}>
      <div className="column">{children}</div>
    </section>
  );
}
