const form = document.getElementById("filter");
const steps = [...document.querySelectorAll("section .step")];

function filter() {
  const words = form.querySelector("[type=search]").value.trim().toLowerCase();
  const verdicts = [...form.querySelectorAll(":checked")].map((box) => box.value);
  for (const step of steps) {
    step.hidden = !verdicts.includes(step.dataset.verdict) || !step.textContent.toLowerCase().includes(words);
  }
  for (const section of document.querySelectorAll("section")) {
    section.hidden = !section.querySelector(".step:not([hidden])");
  }
  const shown = steps.filter((step) => !step.hidden).length;
  form.querySelector("output").value = shown < steps.length ? `${shown} of ${steps.length} shown` : "";
}

form.hidden = false;
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());

// A link to a step that is filtered out brings it back.
document.addEventListener("click", (event) => {
  const address = event.target.closest("a")?.getAttribute("href");
  if (address && document.getElementById(address.slice(1))?.hidden) {
    form.reset();
    filter();
  }
});
