// Keeps a socket to the server. It carries the user's actions there and the redrawn scene back, and its end
// tells that the server is gone.

import { patch } from "./patch.js";
import { restore, stamp } from "./points.js";

const scene = document.getElementById("scene");
const address = new URL("socket", location.href);
address.protocol = "ws:";
address.search = scene ? `room=${scene.dataset.room}` : "";

/** Actions that were taken before the socket was open. @type {string[]} */
const early = [];
let socket = connect();
let isLeaving = false;

function connect() {
  const socket = new WebSocket(address);
  let wasOpen = false;
  socket.addEventListener("open", () => {
    wasOpen = true;
    early.splice(0).forEach((message) => socket.send(message));
  });
  socket.addEventListener("message", (event) => show(event.data));
  socket.addEventListener("close", () => isLeaving || recover(wasOpen));
  return socket;
}

/** A socket also ends when the computer sleeps, or when the server closes a scene that nobody watched.
 * @param {boolean} wasOpen */
async function recover(wasOpen) {
  const isAlive = wasOpen && (await fetch("icon.svg", { method: "HEAD" }).catch(() => undefined))?.ok;
  if (!isAlive) {
    document.querySelector(".sent")?.classList.remove("sent");
    document.getElementById("gone")?.removeAttribute("hidden");
    document.querySelector("main")?.setAttribute("inert", "");
  } else if (scene) {
    location.reload();
  } else {
    socket = connect();
  }
}

/** @param {string} html */
function show(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const wanted = template.content.firstElementChild;
  if (!scene || !wanted) {
    return;
  }
  const focused = scene.contains(document.activeElement) ? document.activeElement : null;
  patch(scene, wanted);
  restore();
  if (focused && !focused.isConnected) {
    refocus(focused.getAttribute("data-action"));
  }
  const slider = scene.querySelector(".slider");
  if (slider instanceof HTMLInputElement && !slider.matches(":active")) {
    slider.value = slider.defaultValue;
  }
  document.title = scene.dataset.title ?? "";
  // A reload then finds the same game or lesson.
  if (scene.dataset.address && !location.href.endsWith(`/${scene.dataset.address}`)) {
    history.replaceState(null, "", scene.dataset.address);
  }
}

/** Moves the focus from a button that has gone to its twin, or else to what the user is to do next.
 * @param {string | null} action */
function refocus(action) {
  const choices = [`[data-action="${action}"]`, ".primary", "[data-point][tabindex='0']"];
  const next = choices.map((choice) => scene?.querySelector(choice)).find(Boolean);
  /** @type {HTMLElement | undefined} */ (next)?.focus({ preventScroll: true });
}

document.addEventListener("action", (event) => {
  const message = `${stamp()} ${/** @type {CustomEvent<string>} */ (event).detail}`;
  if (socket.readyState === WebSocket.OPEN) {
    socket.send(message);
  } else {
    early.push(message);
  }
});

addEventListener("pagehide", () => {
  isLeaving = true;
  socket.close();
});
// The browser has kept this page for its back button, and what it shows may be out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());
