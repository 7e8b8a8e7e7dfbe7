// Joins the machines' speech to the page.
import type { ViewerContext } from "../control/context";
import { byId, onClick } from "../panels/dom";
import { Transcript } from "./lines";
import { Loudspeaker } from "./loudspeaker";
import { Subtitles } from "./subtitles";

export function speech(context: ViewerContext): () => void {
  const { feed, view } = context;
  const [transcript, subtitles, loudspeaker] = [new Transcript(), new Subtitles(), new Loudspeaker()];
  let run = feed.run;
  onClick("mute", () => {
    loudspeaker.isMuted = !loudspeaker.isMuted;
    byId("mute").ariaPressed = String(loudspeaker.isMuted);
  });
  return () => {
    if (feed.run !== run) transcript.forget();
    run = feed.run;
    const lines = transcript.linesAt(context.world, feed.events, feed.scenery?.tickRate ?? 1);
    subtitles.update(lines, view);
    loudspeaker.update(lines, feed, view.camera);
    const hasSound = feed.sounds.length > 0;
    byId("mute").hidden = !hasSound;
    byId("unblock").hidden = !hasSound || lines.length === 0 || loudspeaker.isMuted || !loudspeaker.isBlocked;
  };
}
