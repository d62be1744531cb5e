int largest(vector<int>& numbers) {
    return *max_element(numbers.begin(), numbers.end());
}
