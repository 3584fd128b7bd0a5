"""What runs outside Streamlit's reruns: the pairing gate, routes, start-up and addresses."""
