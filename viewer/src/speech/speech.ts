// Joins the machines' speech to the page.
import type { Desk } from "../control/desk";
import { byId, onClick } from "../panels/dom";
import { Transcript } from "./lines";
import { Loudspeaker } from "./loudspeaker";
import { Subtitles } from "./subtitles";

export function speech(desk: Desk): () => void {
  const { feed, view } = desk;
  const [transcript, subtitles, loudspeaker] = [new Transcript(), new Subtitles(), new Loudspeaker()];
  let take = feed.take;
  onClick("mute", () => {
    loudspeaker.isMuted = !loudspeaker.isMuted;
    byId("mute").ariaPressed = String(loudspeaker.isMuted);
  });
  return () => {
    if (feed.take !== take) transcript.forget();
    take = feed.take;
    const lines = transcript.linesAt(desk.moment, feed.events, feed.scenery?.tickRate ?? 1);
    subtitles.update(lines, view);
    loudspeaker.update(lines, feed, view.camera);
    const hasSound = feed.sounds.length > 0;
    byId("mute").hidden = !hasSound;
    byId("unblock").hidden = !hasSound || lines.length === 0 || loudspeaker.isMuted || !loudspeaker.isBlocked;
  };
}
