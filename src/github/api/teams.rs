//! An organisation's teams. A job's own token cannot read them.

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::github::client::Client;
use crate::github::error::ApiError;
use crate::github::names::encode;

impl Client {
    /// `team` is `ORG/TEAM`. Members of its child teams count, and those who are only invited do not.
    pub(crate) fn is_in_team(&self, login: &str, team: &str) -> Result<bool, ApiError> {
        #[derive(Deserialize)]
        struct Membership {
            state: String,
        }
        let membership: Option<Membership> =
            self.of_team(team, &format!("/memberships/{}", encode(login)))?;
        Ok(membership.is_some_and(|membership| membership.state == "active"))
    }

    /// GitHub answers alike for someone who is no member and for a team that the token cannot see.
    pub(crate) fn can_read_team(&self, team: &str) -> Result<bool, ApiError> {
        Ok(self.of_team::<IgnoredAny>(team, "")?.is_some())
    }

    fn of_team<T: DeserializeOwned>(&self, team: &str, below: &str) -> Result<Option<T>, ApiError> {
        let (organisation, slug) = team.split_once('/').unwrap_or((team, ""));
        let path = format!(
            "orgs/{}/teams/{}{below}",
            encode(organisation),
            encode(&slug.to_lowercase())
        );
        match self.send(&self.at(&path, "members: read").once()) {
            Err(error) if error.is_not_found() || error.is_forbidden() => Ok(None),
            other => other.map(Some),
        }
    }
}
