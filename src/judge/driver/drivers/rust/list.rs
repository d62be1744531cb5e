use crate::ListNode;

impl FromJson for Option<Box<ListNode>> {
    fn read(input: &mut Input) -> Self {
        let values: Vec<i32> = input.read();
        values.into_iter().rev().fold(None, |next, val| Some(Box::new(ListNode { val, next })))
    }
}

impl ToJson for Option<Box<ListNode>> {
    fn write(&self, json: &mut String) {
        let nodes = std::iter::successors(self.as_deref(), |node| node.next.as_deref());
        ToJson::write(&nodes.map(|node| node.val).collect::<Vec<_>>(), json);
    }
}
