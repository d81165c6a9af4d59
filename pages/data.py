"""Can I use my own measurements?"""

import streamlit as st

from lsq.session import views
from lsq.tables.writing import as_csv
from lsq.ui import importer, text
from lsq.ui.component import mount
from lsq.ui.session import t, visit, work
from lsq.ui.widgets import workspace_columns
from lsq.workspace import saved

text.title(t("data.title"), t("data.lead"))
given, understood = st.columns([2, 3], gap="large")
with given:
    source = importer.ask_for_source()
with understood:
    if source is not None:
        importer.preview(source)
    else:
        whole, now = visit().work, work()
        text.section(t("data.yours"), t("data.size", rows=len(now.table.ids), columns=len(now.table.columns)))
        workspace_columns(with_grid=True)
        with st.container(horizontal=True):
            st.download_button(
                t("shell.save_file"), lambda: saved.save(whole), "work.lsq.json", "application/json", on_click="ignore"
            )
            st.download_button(t("data.csv"), lambda: as_csv(now.table), "table.csv", "text/csv", on_click="ignore")
        text.section(t("data.stored"), t("data.stored_lead"))
        mount(views.Stored())
        text.onward("report")
