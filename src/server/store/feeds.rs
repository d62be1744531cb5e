//! A served contest's event feeds, as they were sent.

use anyhow::Result;
use sqlx::FromRow;

use super::ServerStore;

/// Which feed: each audience of a contest has its own.
#[derive(Clone, Copy)]
pub struct FeedId {
    pub contest: i64,
    pub audience: i64,
}

/// Lines that were added together.
#[derive(FromRow)]
pub struct FeedPart {
    /// Counted from 1, through the whole feed.
    pub last_line: i64,
    pub lines: String,
}

impl ServerStore {
    pub async fn add_feed_part(&self, feed: FeedId, part: FeedPart) -> Result<()> {
        let sql = "INSERT INTO feed_parts (contest_id, audience, last_line, lines) VALUES ($1, $2, $3, $4)";
        let query = sqlx::query(sql).bind(feed.contest).bind(feed.audience);
        self.execute(query.bind(part.last_line).bind(part.lines)).await
    }

    pub async fn clear_feed(&self, feed: FeedId) -> Result<()> {
        let sql = "DELETE FROM feed_parts WHERE contest_id = $1 AND audience = $2";
        self.execute(sqlx::query(sql).bind(feed.contest).bind(feed.audience)).await
    }

    /// The part that has the line after `line`.
    pub async fn feed_part_after(&self, feed: FeedId, line: i64) -> Result<Option<FeedPart>> {
        let sql = "SELECT last_line, lines FROM feed_parts
                   WHERE contest_id = $1 AND audience = $2 AND last_line > $3 ORDER BY last_line LIMIT 1";
        let query = sqlx::query_as(sql).bind(feed.contest).bind(feed.audience).bind(line);
        Ok(query.fetch_optional(&self.pool).await?)
    }
}
