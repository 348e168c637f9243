// Opens the first socket while the rest of the page is still on its way. call.js takes it from here.

/** @type {any} */ (window).dialled ??= new WebSocket(
  new URL("play", location.href.replace(/^http/, "ws")),
  "doubledealer",
);
