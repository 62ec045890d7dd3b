// Asking a question loads the page again. This keeps the ratings that were ticked before it.
const form = document.querySelector(".answers");
const key = `${form.token.value} ${form.page.value}`;

for (const [name, value] of new URLSearchParams(sessionStorage.getItem(key) ?? "")) {
  form.elements[name].value = value;
}
form.addEventListener("change", () => sessionStorage.setItem(key, new URLSearchParams(new FormData(form))));
