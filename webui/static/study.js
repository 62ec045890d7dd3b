// Asking a question, or an answer that was not stored, loads the page again. This keeps the ticks.
const form = document.querySelector(".answers");
const key = `${form.token.value} ${form.page.value}`;

for (const [name, value] of new URLSearchParams(sessionStorage.getItem(key) ?? "")) {
  form.elements[name].value = value;
}
form.addEventListener("change", () => sessionStorage.setItem(key, new URLSearchParams(new FormData(form))));
