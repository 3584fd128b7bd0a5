"""The parts of the Import and export page. Read pages/import.py first, which lays them out.

upload.py holds the chosen file and the user's answers between Streamlit's reruns. questions.py
shows how the file was read, as controls that change it. preview.py shows what the import would do.
downloads.py has the export buttons. The work itself is done by engine/imports.
"""
