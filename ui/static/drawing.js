export default function ({ parentElement, data }) {
  parentElement.querySelector(".drawing").innerHTML = data.html;
}
