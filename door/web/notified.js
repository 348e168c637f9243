// The service worker. It caches nothing: it only brings the page forward when a notification is touched.

addEventListener("notificationclick", (/** @type {any} */ event) => {
  const { clients } = /** @type {any} */ (self);
  const show = async () => {
    const [page] = await clients.matchAll({ type: "window", includeUncontrolled: true });
    await (page ? page.focus() : clients.openWindow("."));
  };
  event.notification.close();
  event.waitUntil(show());
});
