// Narrows the list of all tests to those that hold every word typed.
document.querySelector("#tests input").oninput = ({ target }) => {
  const words = target.value.toLowerCase().split(/\s+/);
  for (const row of document.querySelectorAll("#tests tbody tr")) {
    row.hidden = !words.every((word) => row.textContent.toLowerCase().includes(word));
  }
};
