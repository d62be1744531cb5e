//! The user's store, and what is read from it.

use std::path::PathBuf;

use anyhow::{Context, Result};
use futures_util::future::LocalBoxFuture;

use super::{Practice, PracticeSubmission};
use crate::store::{Location, Store, data_folder};

const FILE: &str = "history.db";

/// Every practice of this user, with its problems and its submissions.
pub struct PracticeHistory {
    pub(super) store: Store,
    pub(super) folder: PathBuf,
}

impl PracticeHistory {
    pub fn open() -> LocalBoxFuture<'static, Result<Self>> {
        Box::pin(async {
            let folder = data_folder()?;
            let store = Store::open(&Location::Sqlite(folder.join(FILE))).await?;
            Ok(Self { store, folder })
        })
    }

    /// It makes no history where none is.
    pub async fn existing() -> Result<Option<Self>> {
        match data_folder().is_ok_and(|folder| folder.join(FILE).exists()) {
            true => Self::open().await.map(Some),
            false => Ok(None),
        }
    }

    pub fn close(&self) -> LocalBoxFuture<'_, ()> {
        Box::pin(self.store.close())
    }

    pub fn is_empty(&self) -> LocalBoxFuture<'_, Result<bool>> {
        Box::pin(async { Ok(self.store.practice(None).await?.is_none()) })
    }

    /// The practice numbered `id`, or else the latest.
    pub fn practice(&self, id: Option<i64>) -> LocalBoxFuture<'_, Result<Practice>> {
        Box::pin(Practice::load(&self.store, id))
    }

    /// Stops the clock of the practice numbered `id`, or else of the latest.
    pub fn finish(&self, id: Option<i64>) -> LocalBoxFuture<'_, Result<Practice>> {
        Box::pin(async move {
            let id = self.practice(id).await?.id;
            self.store.finish_practice(id).await?;
            self.practice(Some(id)).await
        })
    }

    /// Oldest first.
    pub fn submissions_of<'a>(
        &'a self,
        practice: &'a Practice,
    ) -> LocalBoxFuture<'a, Result<Vec<PracticeSubmission>>> {
        Box::pin(practice.submissions(&self.store))
    }

    /// Every submission, oldest first, with the name of its practice.
    pub fn submissions(&self) -> LocalBoxFuture<'_, Result<Vec<(String, PracticeSubmission)>>> {
        Box::pin(async {
            let mut all = Vec::new();
            for id in self.store.practices().await? {
                let practice = self.practice(Some(id)).await?;
                let own = self.submissions_of(&practice).await?;
                all.extend(own.into_iter().map(|it| (practice.name.clone(), it)));
            }
            Ok(all)
        })
    }

    /// With its source.
    pub fn submission(&self, id: i64) -> LocalBoxFuture<'_, Result<(PracticeSubmission, Vec<u8>)>> {
        Box::pin(async move {
            let row = self.store.submission(id).await?.with_context(|| {
                format!("there is no submission {id}: `sprague history` lists them")
            })?;
            let practice = self.practice(Some(row.contest_id)).await?;
            Ok((practice.submission(&self.store, row).await?, self.store.files(id).await?.source))
        })
    }
}
