//! What a person does in a browser, and sees there.

use fantoccini::actions::{InputSource, MOUSE_BUTTON_LEFT, MouseActions, PointerAction};
use fantoccini::elements::Element;
use fantoccini::{Client, Locator};
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use super::{TestContest, eventually};

pub const ENTER: &str = "\u{e007}";
pub const CONTROL: &str = "\u{e009}";

/// A browser with cookies of its own.
pub struct Window<'a> {
    pub(super) client: Client,
    pub(super) runtime: &'a Runtime,
    pub(super) chrome_options: Option<Value>,
}

impl Window<'_> {
    pub fn go(&self, url: &str) -> &Self {
        self.runtime.block_on(self.client.goto(url)).unwrap();
        self
    }

    pub fn reload(&self) -> &Self {
        self.runtime.block_on(self.client.refresh()).unwrap();
        self
    }

    /// Closes the tab, and opens its page in a new one.
    pub fn reopen(&self) -> &Self {
        let reopen = async {
            let url = self.client.current_url().await?;
            let tab = self.client.new_window(true).await?.handle;
            self.client.close_window().await?;
            self.client.switch_to_window(tab).await?;
            self.client.goto(url.as_str()).await
        };
        self.runtime.block_on(reopen).unwrap();
        self
    }

    /// Sends the form at `url`, which is the contest's or a proxy's.
    #[track_caller]
    pub fn join(&self, url: &str, contest: &TestContest, name: &str) -> &Self {
        self.go(url).fill("#join [name=name]", name);
        self.fill("[name=code]", contest.told("join_code")).press(ENTER)
    }

    /// Uses up the one-time link.
    #[track_caller]
    pub fn organise(&self, contest: &TestContest) -> &Self {
        self.go(contest.told("organiser_url")).click("Sign in as the organiser");
        self.sees("h1", "Control")
    }

    /// A form that is being sent takes no second press, and a page that is loading has no editor yet.
    #[track_caller]
    fn is_idle(&self) -> &Self {
        self.holds("document.readyState === 'complete' && !document.querySelector('[aria-busy]')")
    }

    /// Tries again while the element is missing, or is being replaced.
    #[track_caller]
    fn with(
        &self,
        place: Locator,
        act: impl AsyncFn(Element) -> Result<(), fantoccini::error::CmdError>,
    ) -> &Self {
        let attempt = async || act(self.client.find(place).await?).await;
        let is_done = || self.is_idle().runtime.block_on(attempt()).is_ok();
        eventually(&format!("{place:?} can be used"), is_done);
        self
    }

    /// Clicks the button, link or summary whose text starts so.
    #[track_caller]
    pub fn click(&self, text: &str) -> &Self {
        let path = format!("(//button|//a|//summary)[starts-with(normalize-space(), '{text}')]");
        self.with(Locator::XPath(&path), async |element| element.click().await)
    }

    #[track_caller]
    pub fn click_on(&self, css: &str) -> &Self {
        self.with(Locator::Css(css), async |element| element.click().await)
    }

    /// With time between the clicks for the server to answer the first.
    #[track_caller]
    pub fn double_click(&self, css: &str) -> &Self {
        self.with(Locator::Css(css), async |element| {
            let (button, duration) = (MOUSE_BUTTON_LEFT, std::time::Duration::from_millis(150));
            let click = |mouse: MouseActions| {
                mouse.then(PointerAction::Down { button }).then(PointerAction::Up { button })
            };
            let aim = PointerAction::MoveToElement { element, duration: None, x: 0.0, y: 0.0 };
            let mouse = MouseActions::new("mouse".to_owned()).then(aim);
            self.client.perform_actions(click(click(mouse).pause(duration))).await
        })
    }

    #[track_caller]
    pub fn confirm(&self) -> &Self {
        eventually("it asks", || self.runtime.block_on(self.client.accept_alert()).is_ok());
        self
    }

    #[track_caller]
    pub fn fill(&self, css: &str, keys: &str) -> &Self {
        self.with(Locator::Css(css), async |field| {
            field.clear().await.and(field.send_keys(keys).await)
        })
    }

    #[track_caller]
    pub fn press(&self, keys: &str) -> &Self {
        let press = async { self.client.active_element().await?.send_keys(keys).await };
        self.is_idle().runtime.block_on(press).unwrap();
        self
    }

    #[track_caller]
    pub fn choose(&self, css: &str, value: &str) -> &Self {
        self.with(Locator::Css(css), async |list| list.select_by_value(value).await)
    }

    /// `null` while a page is loading.
    pub fn eval(&self, expression: &str) -> Value {
        let script = format!("return {expression}");
        self.runtime.block_on(self.client.execute(&script, Vec::new())).unwrap_or_default()
    }

    #[track_caller]
    pub fn holds(&self, expression: &str) -> &Self {
        eventually(expression, || self.eval(expression) == true);
        self
    }

    /// Waits until the element's middle is on the screen, with nothing over it.
    #[track_caller]
    pub fn shows(&self, css: &str) -> &Self {
        self.holds(&format!(
            "((it, box = it.getClientRects()[0]) => it.contains(
                document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)
            ))(document.querySelector({}))",
            json!(css)
        ))
    }

    #[track_caller]
    pub fn has_typed(&self, source: &str) -> &Self {
        self.holds(&format!(
            "document.readyState === 'complete' && typed.value === {}",
            json!(source)
        ))
    }

    pub fn has_secure_cookie(&self, name: &str) -> bool {
        self.runtime.block_on(self.client.get_named_cookie(name)).unwrap().secure() == Some(true)
    }

    /// With single spaces between its words.
    pub fn text(&self, css: &str) -> String {
        let text = self.eval(&format!("document.querySelector({})?.innerText", json!(css)));
        text.as_str().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Waits, and never reloads the page.
    #[track_caller]
    pub fn sees(&self, css: &str, text: &str) -> &Self {
        eventually(&format!("{css} shows {text:?}"), || self.text(css).contains(text));
        self
    }
}
