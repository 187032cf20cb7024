/** A page that Back brings out of the browser's memory may be stale, or be somebody else's. */
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  document.body.hidden = true;
  location.reload();
});

// The answer to a form is not kept, so Back or a reload would fail, or send the form again.
if (document.body.dataset.page) history.replaceState(null, "", document.body.dataset.page);
