"""The script that Streamlit's AppTest runs: it cannot run `st.App` itself."""

from app import main

main()
