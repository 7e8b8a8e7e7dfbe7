// What the mouse, the keys and the panels work on.
import type { View } from "../draw/view";
import type { Feed } from "../feed/feed";
import type { WorldState } from "../feed/world-state";
import type { Controller } from "./controller";
import type { Selection } from "./selection";

export interface ViewerContext {
  readonly feed: Feed;
  readonly view: View;
  readonly selection: Selection;
  /** A replay has none. */
  readonly controller: Controller | undefined;
  world: WorldState;
}
