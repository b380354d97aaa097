// What only the browser knows: its reader's time zone. The pages work without it.

const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const FORMAT = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };

for (const place of document.querySelectorAll("[data-local-time]")) {
  const time = new Date(place.dataset.localTime).toLocaleString([], FORMAT);
  place.textContent = `Your time: ${time} (${ownZone.replaceAll("_", " ")})`;
}

const zones = document.querySelector("[data-own-zone]");
if (zones && [...zones.options].some((option) => option.value === ownZone)) zones.value = ownZone;

// The limit follows the game until the organiser types their own.
const usualLimits = document.getElementById("usual-limits");
if (usualLimits) {
  const usual = JSON.parse(usualLimits.textContent);
  const { game, limit } = usualLimits.closest("form").elements;
  let before = game.value;
  game.addEventListener("change", () => {
    if (Number(limit.value) === usual[before]) limit.value = usual[game.value];
    before = game.value;
  });
}
