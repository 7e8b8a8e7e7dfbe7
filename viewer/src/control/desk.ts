// What the mouse, the keys and the panels work on.
import type { View } from "../draw/view";
import type { Feed } from "../feed/feed";
import type { Moment } from "../feed/moment";
import type { Commander } from "./commander";
import type { Selection } from "./selection";

export interface Desk {
  readonly feed: Feed;
  readonly view: View;
  readonly selection: Selection;
  /** A replay has none. */
  readonly commander: Commander | undefined;
  moment: Moment;
}
