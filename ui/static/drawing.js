// Shows our own HTML, and reports the value of a button that is tapped in it.
export default function ({ parentElement, data, setTriggerValue }) {
  const drawing = parentElement.querySelector(".drawing");
  drawing.innerHTML = data.html;
  drawing.onclick = (event) => {
    const button = event.target.closest("button");
    if (button) setTriggerValue("chosen", button.value);
  };
}
