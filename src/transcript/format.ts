import type { TranscriptFormat } from "./events.js";
import type { Fields } from "./fields.js";
import type { Log } from "./log.js";

/** A format made of JSON records. A file that is one JSON document is one record. */
export interface RecordFormat {
  name: TranscriptFormat;
  /** True only for a record that no other kind of file would hold. */
  recognises(record: Fields): boolean;
  /** The function that takes each record in turn. It ignores those of a type that it doesn't know. */
  open(log: Log): (record: Fields) => void;
}

/** A format made of lines of text. */
export interface LineReader {
  line(text: string): void;
  end(): void;
}
