"""The screens, and the hosts that serve them.

Start with table/, the screens of a game night. server/ hosts them on a computer, and pocket/ in
a browser alone. desk/ adds the Streamlit screens that need a computer, such as the charts.
"""
