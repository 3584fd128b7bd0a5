// Shows our own HTML, and reports the value of a button that is tapped in it.
export default function ({ parentElement, data, setTriggerValue }) {
  const sheet = parentElement.querySelector(".sheet");
  sheet.innerHTML = data.html;
  sheet.onclick = (event) => {
    const button = event.target.closest("button");
    if (button) setTriggerValue("chosen", button.value);
  };
}
