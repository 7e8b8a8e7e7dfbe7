import { byId, make, setText } from "./dom";

const TOAST_MS = 8000;

export function toast(message: string, isError: boolean): void {
  const element = make("div", isError ? "panel bad" : "panel", message);
  byId("toast").replaceChildren(element);
  setTimeout(() => element.remove(), TOAST_MS);
}

/** The error stays until this is called with an empty message. */
export function showError(message: string): void {
  byId("error").hidden = message === "";
  setText(byId("error"), message);
}

export function showGrace(seconds: number): void {
  byId("grace").hidden = seconds === 0;
  setText(byId("grace"), `Grace: ${Math.ceil(seconds)} s`);
}
