// The address changes as pages do, so the language switch reads it when it is tapped.
addEventListener("click", (event) => {
  const link = event.target.closest?.(".languages a");
  if (!link) return;
  event.preventDefault();
  const address = new URL(location);
  address.searchParams.set("lang", link.dataset.language);
  location.replace(address);
});

// Streamlit keeps the scroll position when a button leads to another page.
const pushState = history.pushState.bind(history);
history.pushState = (...step) => {
  const from = location.pathname;
  pushState(...step);
  if (location.pathname !== from) document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
};

// A home-screen app has no reload button. If it was unpaired, it must find the page with the code.
document.addEventListener("visibilitychange", async () => {
  if (document.hidden) return;
  const answer = await fetch("/", { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (answer?.status === 403) location.reload();
});
