"""One of each of Streamlit's parts whose private markup we lean on. Run by test_streamlit_hooks."""

import streamlit as st

st.header("Header")
st.page_link("http://127.0.0.1", label="Link")
st.button("Button")
st.download_button("Download", "text")
st.segmented_control("One of", ["a", "b"], default="a")
st.pills("Some of", ["a", "b"], default=["a"], selection_mode="multi")
st.checkbox("Checkbox")
st.radio("Radio", ["a"])
st.selectbox("Select", ["a"])
st.file_uploader("File")
st.bar_chart([1])
st.expander("Expander").write("Inside")
with st.form("form"):
    st.text_input("Text")
    st.form_submit_button("Submit")
st.dialog("Dialog")(lambda: st.text_input("Inside"))()
