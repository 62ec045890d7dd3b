// Asking a question, or an answer that was not stored, loads the page again. This keeps the ticks.
const form = document.querySelector(".answers");
const key = `${form.token.value} ${form.page.value}`;
// Ticks of a page that is done must not outlive it, say into a study that was started afresh.
if (!(key in sessionStorage)) sessionStorage.clear();

for (const [name, value] of new URLSearchParams(sessionStorage.getItem(key) ?? "")) {
  form.elements[name].value = value;
}
form.addEventListener("change", () => sessionStorage.setItem(key, new URLSearchParams(new FormData(form))));
