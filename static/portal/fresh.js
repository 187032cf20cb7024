/** A page that Back brings out of the browser's memory may be stale, or be somebody else's. */
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  document.body.hidden = true;
  location.reload();
});
