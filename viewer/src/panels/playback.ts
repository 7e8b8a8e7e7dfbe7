// Pause, step, speed, restart and the clock.
import type { ViewerContext } from "../control/context";
import { byId, onClick, setText } from "./dom";

const [SLOWEST, FASTEST] = [1 / 16, 16];

export function playbackControls(context: ViewerContext): () => void {
  const { feed } = context;
  onClick("pause", () => feed.setPaused(!feed.paused));
  onClick("step", () => feed.step());
  onClick("restart", () => feed.restart());
  onClick("slower", () => feed.setSpeed(Math.max(SLOWEST, feed.speed / 2)));
  onClick("faster", () => feed.setSpeed(Math.min(FASTEST, feed.speed * 2)));
  return () => {
    const tick = Math.floor(context.world.tick);
    byId("pause").ariaLabel = feed.paused ? "Play" : "Pause";
    setText(byId("speed"), feed.speed < 1 ? `1/${1 / feed.speed}×` : `${feed.speed}×`);
    setText(byId("clock"), `${(tick / (feed.scenery?.tickRate ?? 1)).toFixed(1)} s`);
    setText(byId("tick"), `tick ${tick}`);
  };
}
