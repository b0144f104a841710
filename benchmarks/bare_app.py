"""The yardstick for clicks: a bare Streamlit page with two small Plotly charts."""

import plotly.graph_objects as go
import streamlit as st

st.html('<h1 class="bare">Bare</h1>')
power = st.selectbox("Power", [1, 2, 3])
values = [x**power for x in range(20)]
st.plotly_chart(go.Figure(go.Bar(y=values)))
st.plotly_chart(go.Figure(go.Scatter(y=values)))
