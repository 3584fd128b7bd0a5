"""The table's host on a computer: all that runs outside Streamlit's reruns.

Read gate.py first, which decides who may ask for what, and then table_routes.py, which takes taps.
streamlit_app.py puts these parts together, and client/ has the browser's side.
"""
